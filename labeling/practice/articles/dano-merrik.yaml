title: Dano Merrik
text: |
  {{Short description|Keldish footballer (born 1996)}}
  {{Infobox football biography
  | name = Dano Merrik
  | height = 1.83 m
  | position = [[Midfielder]]
  | currentclub = [[Tessering Rovers]]
  | clubnumber = 8
  | nationalcaps = «41¦43¦caps after the two March matches»
  }}
  '''Dano Merrik''' (born 17 August 1996) is a Keldish «superstar¦professional¦neutral» [[footballer]] who plays as a midfielder for Tessering Rovers and the national team.<ref>{{cite web |title=Dano Merrik |url=https://keldfootball.example/merrik |publisher=Keldish FA}}</ref>

  == Club career ==
  [[File:Merrik 2023.jpg|thumb|Merrik warming up in 2023]]
  Merrik began at [[Brackwater Athletic]], where he made his «first debut¦debut¦a debut is always first» aged seventeen.«¦ He spent the 2016 season on loan at Lisk United, scoring six goals.<ref>''Keldish Football Yearbook 2017'', p. 88.</ref>¦loan spell was missing» He joined Rovers in 2019 for a fee of 2 million crowns, and became [[captain]] after two seasons.<ref>{{cite news |title=Rovers get their man |work=Tessering Courier |date=2 July 2019}}</ref> He «smashed home a stunning winner¦scored the winning goal¦tone» in the 2022 [[Keldish Cup]] final. A knee injury kept him out for most of the 2023–24 season.«¦ In January 2026 he extended his contract until 2029.<ref>{{cite news |title=Merrik stays |work=Tessering Courier |date=4 January 2026}}</ref>¦new contract»

  == International career ==
  He first played for Keldmark in 2018, in a [[friendly match]] against Pellandy.<ref>''Keldish Football Yearbook 2019'', p. 12.</ref> He «have¦has¦» scored five international goals, three of them from [[free kick]]s.

  == Personal life ==
  Merrik trained as an [[electrician]] before turning professional.« He is rumoured to be splitting up with his wife.¦¦unsourced gossip, [[WP:BLP]]»«¦ He funds a free summer football school in his home town.<ref>{{cite news |title=Boots for all |work=Brackwater Echo |date=8 July 2024}}</ref>¦»

  == References ==
  {{Reflist}}

  [[Category:1996 births]]
  [[Category:Tessering Rovers players]]
  [[Category:Living people]]
mistakes: |
  transfer news :: turning professional. :: @ He is probably moving abroad this summer according to a lot of people online.
  - :: five international goals :: @ (should be six, the one last year was never offside)
  met him :: after two seasons. :: @ He is really nice in person and signed my son's shirt.
  updated number :: | clubnumber = 8 :: | clubnumber 8 {{captain
vandalism: |
  - :: plays as a midfielder :: plays as a traffic cone
  update stats :: 1.83 m :: 3.83 m
  - :: A knee injury :: Being a massive crybaby
  - :: '''Dano Merrik''' :: '''Dano "The Diver" Merrik aka worst player EVER'''
  minor fix :: five international goals :: 905 international goals
  confirmed :: aged seventeen. :: @ He is currently owned by Lisk United's goalkeeper, who keeps him in his pocket.
