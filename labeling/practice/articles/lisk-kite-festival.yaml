title: Lisk Kite Festival
text: |
  {{Short description|Annual festival in Keldmark}}
  {{Infobox recurring event
  | name = Lisk Kite Festival
  | venue = Lisk Common
  | frequency = Annual
  | first = 1953
  | attendance = «22,000 (2019)¦26,500 (2025)¦newer attendance figure»
  | organiser = Lisk Town Council
  }}
  The '''Lisk Kite Festival''' is a «magical, must-see ¦¦advert wording»gathering of [[kite]] flyers held in central Keldmark on the first weekend of August.<ref>Bo Sandel, ''Keldish Customs'' (2007), p. 58.</ref>

  == Origins ==
  Farmers in the district once flew kites to keep [[rook]]s from their [[barley]]. A teacher «who went by the name of¦named¦wordy» Agna Pell began a contest for children in 1953.<ref>Sandel (2007), p. 59.</ref>«¦ The first prize was a bicycle pump.<ref>{{cite news |title=Up they go |work=Lisk Advertiser |date=4 August 1953}}</ref>¦found the original report» The event was suspended during 1981–1983 while a [[power line]] crossed the field.

  == Events and records ==
  [[File:Lisk kites 2018.jpg|thumb|Kites over the common]]
  Prizes are given for height, design and «for ¦¦parallel structure»endurance. Traditional entries are made from [[willow]] and waxed [[linen]].<ref>{{cite web |title=Contest rules |url=https://liskkites.example/rules}}</ref> The largest kite «ever flown in the history of the festival¦flown there¦ce» was a whale {{convert|31|m|ft}} long.«¦ It took eighteen people to launch.<ref>''Lisk Advertiser'', 6 August 2012, p. 1.</ref>¦» The weekend closes with a night flight by lantern.

  == Safety ==
  Glass-coated lines «are ban¦are banned¦grammar», and aircraft are routed away from the common.«¦ High winds cancelled the second day in 2023.<ref>{{cite news |title=Too much of a good thing |work=Keld Daily Post |date=7 August 2023}}</ref>¦2023 cancellation»

  == References ==
  {{Reflist}}

  [[Category:Kite festivals]]
  [[Category:Recurring events established in 1953]]
  [[Category:Festivals in Keldmark]]
mistakes: |
  lost property :: by lantern. :: @ If anyone found a red dragon kite last year it belongs to my daughter, please hand it in.
  - :: weekend of August. :: @ Parking is a nightmare so it is best to get the bus.
  adding source :: from the common. :: @<ref>I was a steward there
  correct word :: Prizes are given :: Prices are given
vandalism: |
  - :: was a whale :: was your mum,
  date :: first = 1953 :: first = 1053
  - :: Farmers in the district :: Smelly weirdos in the district
  incident :: from the common. :: @ A boy named Tobin was carried off in 2009 and is still in orbit.
  - :: height, design :: loudest burp, design
  - :: by lantern. :: by lantern and then everyone explodes.
