title: Tessering
text: |
  {{Short description|Port town in Keldmark}}
  {{Infobox settlement
  | name = Tessering
  | province = [[Sallow Coast]]
  | population = «18,204 (2015)¦19,377 (2025)¦update population from the new census»
  | mayor = Ansa Drevik
  | elevation = 6 m
  | postcode = 4410
  }}
  '''Tessering''' is a «charming and unforgettable ¦¦rm puffery»port town in western [[Keldmark]], where the [[River Ommel]] enters the sea. It is the seat of its province and the largest [[fishing port]] in the country.<ref>''Gazetteer of Keldmark'' (2019), p. 412.</ref>

  == History ==
  [[File:Tessering quay 1902.jpg|thumb|The Salt Quay in 1902]]
  The town received its [[charter]] in 1287 and grew rich on the trade in salt and [[herring]].<ref>Maud Orlen, ''Salt and Silver'' (1994), p. 31.</ref> «There was a fire that happened in 1711 and it destroyed¦A fire in 1711 destroyed¦tighten» most of the wooden houses, after which the centre was rebuilt in brick.«¦ A rule that streets be twelve paces wide dates from the rebuilding.<ref>Orlen (1994), p. 140.</ref>¦why the streets are so wide» The harbour was deepened during the years 1868–1874 to take [[steamship]]s.

  == Economy and transport ==
  About a fifth of workers are employed in fishing or [[food processing]].<ref>{{cite web |title=Work by district |url=https://statistics.example/work |publisher=Statistics Keldmark}}</ref> The ropeworks «is due to close in 2024¦closed in 2024¦it has closed now».«¦ Its main hall reopened as a covered market the next year.<ref>{{cite news |title=Stalls fill the rope hall |work=Tessering Courier |date=3 May 2025}}</ref>¦market» Ferries cross the {{convert|14|km|mi}} to [[Skarn Island]] twice a day«¦, weather permitting¦».

  == Culture ==
  The Lantern Fair is held «every year annually¦annually¦redundant» in November. «Its¦The fair's¦clarify» procession ends at St Brede's Church, whose tower leans «slighty¦slightly¦» to the north.«¦ The town museum holds a collection of 300 ships' figureheads.<ref>''Museums of the Sallow Coast'' (2021), p. 18.</ref>¦add museum»

  == See also ==
  * [[List of towns in Keldmark]]

  == References ==
  {{Reflist}}

  [[Category:Port towns in Keldmark]]
  [[Category:Populated places established in the 13th century]]
  [[Category:Tessering]]
mistakes: |
  added my memories :: in November. :: @ We went every year when I was small and my grandad always bought us hot eels.
  question :: twice a day :: @ (does anyone know if you can take a bike on it?)
  helpful for visitors :: to the north. :: @ Visitors can stay at our family guesthouse, [https://gullsnest.example The Gull's Nest], five minutes from the church.
  spelling :: was deepened :: was deepend
vandalism: |
  - :: Ansa Drevik :: a seagull in a hat
  fixed date :: in 1287 :: in 1987
  - :: rebuilt in brick :: rebuilt in mashed potato
  more accurate :: in the country. :: in the country and a total dump full of losers.
  history :: in brick. :: @ In 1803 the town was briefly sold to a travelling dentist, who lost it at cards to a goose.
  - :: employed in fishing :: employed in picking their noses
