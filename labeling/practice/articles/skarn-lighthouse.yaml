title: Skarn Point Lighthouse
text: |
  {{Short description|Lighthouse on Skarn Island, Keldmark}}
  {{Infobox lighthouse
  | name = Skarn Point
  | location = [[Skarn Island]]
  | first_lit = 1843
  | automated = 1988
  | range = 22 nautical miles
  | characteristic = «2 flashes¦Two white flashes every 15 s¦full light characteristic»
  }}
  '''Skarn Point Lighthouse''' is an active [[lighthouse]] off the west coast of [[Keldmark]]. Its «iconic, world-famous ¦¦peacock terms»[[granite]] tower is {{convert|38|m|ft}} tall and marks a reef known as the Combs.<ref>''List of Lights'' (Keldish Pilotage Board, 2022), no. 114.</ref>

  == Design and construction ==
  [[File:Skarn Point at dusk.jpg|thumb|The tower from the south]]
  The light was ordered after the mail packet «Providence Anne¦''Providence Anne''¦italicise ship name» was wrecked in 1836.«¦ Of the 54 people aboard, nine survived.<ref>Edda Moll, ''Wrecks of the Combs'' (1969), p. 77.</ref>¦casualties, from Moll» The engineer Corvin Aske built it in 1839–1843, using [[dovetail joint]]s between the blocks.<ref>Moll (1969), p. 90.</ref> «Due to the fact that¦Because¦plainer» boats could land only in calm weather, work stopped each winter.

  == Keepers ==
  Three keepers lived at the station with «there¦their¦» families. The longest serving, Hedda Lorn, stayed for 41 years and kept a daily record of [[bird migration]].<ref>{{cite journal |title=The Lorn diaries |journal=Keldish Naturalist |volume=52 |year=2001}}</ref>«¦ Her notebooks are now in the National Library.<ref>National Library of Keldmark, MS 2210.</ref>¦where the diaries are» The lamp burned [[paraffin]] until 1954.

  == Present day ==
  «You can visit the tower¦The tower is open to visitors¦avoid second person» from May to September.«¦ Solar panels replaced the diesel generator in 2019.<ref>{{cite web |title=Skarn goes solar |url=https://pilotage.example/skarn}}</ref>¦update» The [[foghorn]] is sounded once a year.« Call 555 0142 to book!¦¦not a directory»

  == See also ==
  * [[List of lighthouses in Keldmark]]

  == References ==
  {{Reflist}}

  [[Category:Lighthouses completed in 1843]]
  [[Category:Granite buildings]]
  [[Category:Lighthouses in Keldmark]]
mistakes: |
  family history :: for 41 years :: @ (she was my great great aunt!)
  - :: to September. :: @ It is well worth the climb and the views are simply the best in the country.
  fix spelling :: was wrecked :: was recked
  add link :: Corvin Aske :: [[Corvin Aske|engineer
vandalism: |
  - :: Three keepers :: Three hundred ghosts
  per source :: tall and marks :: tall, can fly, and marks
  punctuation :: for 41 years :: for 141 years
  - :: once a year. :: once a year and sounds like my dad after beans.
  added fact :: until 1954. :: @ Since then it has been powered by a single hamster named Gerald.
  - :: is an active :: is a stupid ugly
