title: Battle of Nettle Ford
text: |
  {{Short description|1524 battle of the Salt War}}
  {{Infobox military conflict
  | name = Battle of Nettle Ford
  | date = 9 September 1524
  | place = [[River Ommel]]
  | result = «Glorious and decisive victory¦League victory¦keep the result simple per infobox guidance»
  | strength1 = 3,500
  | strength2 = 6,000
  }}
  The '''Battle of Nettle Ford''' was fought between the League of Ports and Duke Orrec II during the [[Salt War]] of 1521–1526. It ended the duke's attempt to tax the coastal towns.<ref>Maud Orlen, ''The Salt War'' (2002), p. 155.</ref>

  == Background ==
  The «evil ¦¦npov»duke doubled the [[salt tax]] in 1520, and the towns refused to pay.«¦ Tessering returned his collector in a herring barrel, unharmed.<ref>Orlen (2002), p. 40.</ref>¦odd but it is in Orlen» He «lead¦led¦lead → led» an army of [[mercenaries]] towards the coast.

  == Course of the battle ==
  [[File:Nettle Ford woodcut.jpg|thumb|A woodcut of 1560]]
  The League's [[militia]], under Berta Sool, waited behind a bank {{convert|200|m|yd}} from the river. The ducal [[cavalry]] began to cross at dawn, but was caught by the rising tide.<ref>Orlen (2002), pp. 160–164.</ref> «Obviously, the¦The¦[[MOS:EDITORIAL]]» infantry fled without fighting. «900 men were¦About 900 men were¦do not open with a figure; it is an estimate» killed or drowned.«¦ One chronicle gives 5,000, a figure that modern historians reject.<ref>Nils Graver, ''Counting the Dead'' (2015), p. 71.</ref>¦other estimate»

  == Aftermath ==
  The duke was «captured and taken prisoner¦captured¦» and held for [[ransom]] until the peace.<ref>Orlen (2002), p. 181.</ref> A stone cross marks the site.«¦ Excavations in 2011 found horseshoes and lead shot east of it.<ref>{{cite journal |title=Finding Nettle Ford |journal=Keldish Archaeology |year=2013}}</ref>¦archaeology»

  == References ==
  {{Reflist}}

  [[Category:Conflicts in 1524]]
  [[Category:Salt War]]
  [[Category:Battles involving Keldmark]]
mistakes: |
  what we learned in class :: rising tide. :: @ In conclusion I think the duke lost because he did not plan ahead and this shows planning is important.
  - :: Berta Sool :: @ (our family is descended from her according to my uncle)
  spelling :: was fought :: was faught
  note to editors :: marks the site. :: @ EDITORS: the cross was moved years ago, I don't know how to add a source sorry.
vandalism: |
  - :: without fighting :: without their trousers
  corrected per source :: 9 September 1524 :: 9 September 2024
  - :: Berta Sool :: my dog Biscuit
  added detail :: at dawn :: at dawn on motorbikes, armed with laser baguettes
  typo :: strength2 = 6,000 :: strength2 = 6
  - :: refused to pay. :: said "nah bruv" and did a dance.
