title: River Ommel
text: |
  {{Short description|Longest river of Keldmark}}
  {{Infobox river
  | name = Ommel
  | source = [[Harrow Fells]]
  | mouth = [[Tessering]]
  | length = 212 km
  | basin_size = 8,900 km²
  | tributaries = Lisk, Little Ommel«¦, Varn¦missing tributary»
  }}
  The '''Ommel''' is the longest river in [[Keldmark]]. It flows west for {{convert|212|km|mi}} from the Harrow Fells to the sea, and drains about a third of the country.<ref>''Rivers of Keldmark'' (Hydrographic Office, 2008), p. 5.</ref>«¦ The name probably comes from an Old Keldish word for "murmur".<ref>Per Hallin, ''Keldish Place Names'' (1977), p. 203.</ref>¦etymology»

  == Course ==
  [[File:Ommel gorge.jpg|thumb|The gorge below Brackwater]]
  The river rises in a [[peat bog]] and drops through a «breathtaking ¦¦neutral wording»[[limestone]] gorge to [[Brackwater]]. Below the town it «meanders in a winding way¦meanders¦that is what meander means» across a wide [[floodplain]], where it is joined by the Lisk.<ref>''Rivers of Keldmark'', pp. 9–12.</ref> «The last 20 km is¦The last 20 km are¦grammar» tidal.

  == Floods and engineering ==
  The flood of 1926 covered eleven villages and left 4,000 people homeless.<ref>{{cite book |last=Sunde |first=Ilka |title=The Wet Spring |year=1986}}</ref> Dykes were built in 1928–1935, and a [[weir]] was added at Nettle Lock.«¦ The dykes were raised by a metre after a near miss in 2007.<ref>{{cite news |title=Higher walls for the Ommel |work=Keld Daily Post |date=9 June 2009}}</ref>¦2007 works» Barges «still carry¦carried¦past tense, the traffic has ended» grain downstream«¦ until 1971¦add year».

  == Wildlife ==
  Pollution from [[tannery|tanneries]] «effected¦affected¦affect/effect» the lower river for a century. «Recently¦In 2014¦avoid "recently"» [[salmon]] returned to spawn.«¦ A survey in 2023 counted 61 otter territories.<ref>{{cite web |title=Otter survey 2023 |url=https://wildlife.example/otters}}</ref>¦»

  == References ==
  {{Reflist}}

  [[Category:Rivers of Keldmark]]
  [[Category:Ommel basin]]
  [[Category:Sallow Coast]]
mistakes: |
  - :: returned to spawn. :: @ The best spot to catch them is just under the old bridge, but you should get there early.
  I think this is wrong :: by the Lisk. :: @ This is not right, the Lisk joins further up, please can somebody check. Thanks, Bram (local resident)
  corrected spelling :: is the longest river :: is the most longest river
  my view :: at Nettle Lock. :: @ Sadly the government has never done enough for the poor people who live here.
vandalism: |
  typo :: 4,000 people :: 4,000,000 people
  - :: It flows west :: It flows uphill
  added wildlife :: for a century. :: @ The river is also home to Big Ommie, a 40 metre eel who eats maths teachers.
  - :: a third of the country :: a third of my bathtub
  formatting :: | length = 212 km :: | length = 21 km
  - :: The river rises :: The river is made of wee and rises
