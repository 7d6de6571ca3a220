title: Harrow Blue
text: |
  {{Short description|Keldish blue cheese}}
  {{Infobox cheese
  | name = Harrow Blue
  | region = [[Harrow Fells]]
  | source = «Sheeps¦Sheep¦plural of sheep»
  | texture = Semi-soft, crumbly
  | aging = 4 to 9 months
  | pasteurised = No
  }}
  '''Harrow Blue''' is a «delicious ¦¦rm opinion»[[blue cheese]] made from [[sheep's milk]] in the uplands of Keldmark. The name has been protected by law since 1979.<ref>Oda Fenner, ''Cheeses of the North'' (2011), p. 64.</ref>

  == History ==
  The cheese is first mentioned in the rent book of an [[abbey]] in 1432.<ref>Fenner (2011), p. 65.</ref> «Legend has it that¦According to local tradition,¦wording» a shepherd discovered it after leaving his lunch in a cave.«¦ The same story is told of several other cheeses, and historians give it no weight.<ref>Fenner (2011), p. 66.</ref>¦context for the legend» Production almost ended during the sheep plague of 1951–1953.

  == Production and ripening ==
  [[File:Harrow Blue wheels.jpg|thumb|Wheels ripening in a slate mine]]
  The milk is set with [[rennet]], and the [[curd]] is cut by hand. Each wheel weighs about {{convert|3|kg|lb}} and is pierced with «needles made out of copper¦copper needles¦concise». The wheels ripen in disused [[slate]] mines«¦ at a steady 9 °C¦temperature».<ref>{{cite web |title=Product rules |url=https://harrowblue.example/rules |publisher=Harrow Dairy Guild}}</ref> «Less¦Fewer¦» than twenty dairies make it.«¦ Together they produced 640 tonnes in 2024.<ref>Harrow Dairy Guild, ''Annual Report 2024'', p. 3.</ref>¦output figure»

  == Uses ==
  It is usually eaten with [[rye bread]] and pickled pears.« First, preheat your oven and grate 200 g of the cheese.¦¦not a cookbook»«¦ The rind is added to a barley soup served at midwinter.<ref>''The Keldish Kitchen'' (1962), p. 41.</ref>¦add traditional dish»

  == See also ==
  * [[Keldish cuisine]]

  == References ==
  {{Reflist}}

  [[Category:Blue cheeses]]
  [[Category:Sheep's-milk cheeses]]
  [[Category:Keldish cuisine]]
mistakes: |
  tip :: pickled pears. :: @ I find it is also lovely melted on toast with a bit of honey.
  health info :: since 1979. :: @ It is very good for you and my doctor says it helps with arthritis.
  where to buy :: dairies make it. :: @ Ours is one of them and we can post it to you, see [https://fellfoot-dairy.example Fellfoot Dairy].
  wrong word :: cut by hand :: cutted by hand
vandalism: |
  - :: The milk is set :: The toenail juice is set
  - :: pickled pears :: a clothes peg on your nose cos it STINKS
  fixed typo :: in 1432 :: in 1432 BC
  new research :: in a cave. :: @ The moon was confirmed to be made of Harrow Blue in 1994.
  - :: a shepherd discovered :: a wizard called Big Steve discovered
  link fix :: twenty dairies :: twenty million dairies
