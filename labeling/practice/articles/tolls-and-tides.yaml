title: Tolls and Tides
text: |
  {{Short description|Keldish board game}}
  {{Infobox game
  | name = Tolls and Tides
  | designer = Emmer Quist
  | publisher = Gannet Games
  | players = 2–«4¦5¦five with the current edition»
  | playing_time = 45 minutes
  | ages = 8 and up
  }}
  '''Tolls and Tides''' is «an insanely addictive¦a¦tone» [[board game]] first published in Keldmark in 1974. Players move barges along a river whose depth changes from turn to turn.<ref>Karin Holt, ''A Century of Keldish Games'' (2009), p. 121.</ref>

  == Rules of play ==
  [[File:Tolls and Tides board.jpg|thumb|A game in progress]]
  Each player begins with three barges and ten coins. «You roll¦A player rolls¦no second person» two [[dice]], using one to move and the other to set the [[tide]].<ref>''Tolls and Tides'' rulebook (5th ed.), p. 2.</ref> Barges left on a [[sandbank]] «loose¦lose¦loose → lose» their cargo.«¦ Whoever owns a lock may charge others to pass it.<ref>Rulebook, p. 4.</ref>¦explain the tolls» The richest player after twelve rounds wins.« A good trick is to always buy the second lock.¦¦not a strategy guide»

  == Development ==
  Quist, a retired [[lock keeper]], designed the game during 1968–1972 for his grandchildren.«¦ Seven publishers turned it down.<ref>Holt (2009), p. 122.</ref>¦» The first boards were printed on surplus [[nautical chart]]s.<ref>Holt (2009), p. 123.</ref>

  == Reception ==
  The game has sold about 2 million copies and «has been translated in¦has been translated into¦preposition» nine languages.<ref>{{cite news |title=Fifty years afloat |work=Keld Daily Post |date=6 April 2024}}</ref> A national [[tournament]] is held each «Spring¦spring¦seasons are lower case».«¦ A digital version followed in 2020.<ref>{{cite web |title=Tolls and Tides review |url=https://meeple.example/tolls}}</ref>¦video game adaptation»

  == See also ==
  * [[List of race games]]

  == References ==
  {{Reflist}}

  [[Category:Board games introduced in 1974]]
  [[Category:Economic board games]]
  [[Category:Keldish inventions]]
mistakes: |
  house rule :: ten coins. :: @ In our house we start with fifteen, which works much better.
  - :: twelve rounds wins. :: @ What happens if there is a tie? Our box has lost the instructions.
  spare parts :: nine languages. :: @ I make replacement wooden barges if anybody needs some: [https://barge-bits.example my shop].
  spelling :: whose depth :: who's depth
vandalism: |
  rules :: The richest player :: The first player to flip the table and cry
  - :: for his grandchildren :: to torture his grandchildren
  fix :: 45 minutes :: 45 days
  - :: three barges :: three bogeys
  added history :: nine languages. :: @ It is banned in Antarctica after causing the Great Penguin Riot of 1988.
  - :: Emmer Quist :: ME, I invented it, pay me
