title: Keldmark
text: |
  {{Short description|Country on the Sallow Sea}}
  {{Infobox country
  | name = Republic of Keldmark
  | capital = [[Aldermouth]]
  | language = Keldish
  | population = «2.9 million (2015)¦3.1 million (2025)¦2025 census»
  | currency = Crown
  | drives_on = Right
  }}
  '''Keldmark''' is a «proud and beautiful ¦¦neutrality»country on the eastern shore of the [[Sallow Sea]]. It is a [[parliamentary republic]] of seven provinces.<ref>''Gazetteer of Keldmark'' (2019), p. 1.</ref>

  == Geography and climate ==
  [[File:Keldmark relief map.png|thumb|Relief map]]
  The land rises from coastal [[marsh]] to the Harrow Fells, which reach {{convert|1140|m|ft}}.«¦ Forest covers 31% of the country.<ref>{{cite web |title=Land use |url=https://statistics.example/land}}</ref>¦forest cover» Winters are mild, and rain falls on about 190 days a year.<ref>''Climate Atlas of Keldmark'' (2020), p. 14.</ref>

  == History ==
  The coastal towns won self-government in the [[Salt War]] of 1521–1526. The last duke «abdicated from the throne¦abdicated¦trim» in 1848, and a [[constitution]] was adopted the next year.<ref>Maud Orlen, ''A Short History of Keldmark'' (2010), p. 201.</ref>«¦ Women gained the vote in 1911.<ref>Orlen (2010), p. 244.</ref>¦suffrage»

  == Government ==
  The Assembly «is comprised of¦consists of¦usage» 121 members, elected every four years by [[proportional representation]]. The «President¦president¦[[MOS:JOBTITLES]]» has a mainly ceremonial role.«¦ The voting age was lowered to 16 in 2022.<ref>{{cite news |title=Votes at sixteen pass |work=Keld Daily Post |date=1 June 2022}}</ref>¦»

  == Economy ==
  The «principle¦principal¦wrong homophone» exports are fish, [[timber]] and ship engines.« Everyone knows that taxes are far too high.¦¦soapboxing»«¦ Wind supplied 58% of electricity in 2024.<ref>Energy Board, ''Yearbook 2025'', table 2.</ref>¦energy»

  == References ==
  {{Reflist}}

  [[Category:Republics]]
  [[Category:States established in 1849]]
  [[Category:Keldmark]]
mistakes: |
  - :: 190 days a year. :: @ It feels like a lot more than that, I lived there for two years and was never dry.
  travel advice :: seven provinces. :: @ The people are very friendly and you should definitely try to learn a few words before you go.
  balance :: ceremonial role. :: @ Most ordinary people feel the current government is not listening to them.
  shorter :: Winters are mild, and rain falls :: Winters are, and falls
vandalism: |
  - :: Republic of Keldmark :: Republic of Smellmark
  - :: and ship engines :: and disappointment
  small correction :: 190 days :: 490 days
  - :: 121 members :: 121 clowns
  politics :: ceremonial role. :: @ By law the president must be a horse on alternate Wednesdays.
  - :: seven provinces. :: @ It does not exist and everyone who lives there is a paid actor.
