title: The Paper Herons
text: |
  {{Short description|Keldish folk rock band}}
  {{Infobox musical artist
  | name = The Paper Herons
  | origin = [[Tessering]]
  | genre = [[Folk rock]]
  | years_active = 2004–2013, 2021–present
  | label = Low Tide
  | members = Sif Rande, Olle Kemp«¦, Juno Task¦drummer was missing»
  }}
  '''The Paper Herons''' are a «legendary ¦¦puffery»Keldish band formed in 2004. They have released «three¦four¦fourth album is out» studio albums, two of which reached number one.<ref>{{cite web |title=Chart archive |url=https://keldcharts.example/herons}}</ref>

  == History ==
  [[File:Paper Herons live 2022.jpg|thumb|On stage in 2022]]
  Rande and Kemp met while working on a [[ferry]].«¦ They took their name from the folded timetables that Kemp left on the seats.<ref>{{cite news |title=Birds of passage |work=Amplifier |date=March 2008}}</ref>¦origin of name» Their first album, «"Slack Water"¦''Slack Water''¦album titles take italics», was recorded in a net loft and sold 60,000 copies.<ref>Tove Lind, ''Keldish Pop'' (2016), p. 190.</ref> The band «sadly ¦¦»split up after a long tour, and reunited for a [[benefit concert]] in 2021.

  == Musical style ==
  The group combines [[electric guitar]] with [[accordion]] and close [[vocal harmony]]. «Alot¦Many¦not a word» of their lyrics concern work at sea.<ref>Lind (2016), p. 192.</ref>«¦ The critic Tove Lind called them "sea shanties for people who missed the boat".<ref>Lind (2016), p. 194.</ref>¦reception»

  == Discography ==
  * ''Slack Water'' (2006)
  * ''Night Crossing'' «2009¦(2009)¦consistent format»
  * ''Ballast'' (2012)«¦
  * ''Return Fare'' (2025)¦add new album»

  == References ==
  {{Reflist}}

  [[Category:Musical groups established in 2004]]
  [[Category:Folk rock groups]]
  [[Category:Keldish musical groups]]
mistakes: |
  - :: ''Ballast'' (2012) :: @ - their best one in my opinion, very underrated
  fan page :: in 2021. :: @ For all the latest news join our friendly fan club at [https://heronheads.example Heronheads]!
  heard this at a gig :: work at sea. :: @ Apparently Sif might be leaving soon but it is not confirmed yet.
  link the label :: Low Tide :: [[Low Tide Records|Low Tide}}
vandalism: |
  - :: The group combines :: The group sounds like a cat in a washing machine and combines
  sales update :: 60,000 copies :: 6 copies
  - :: ''Night Crossing'' :: ''Songs About My Bum''
  - :: reached number one :: made my ears bleed
  members :: Rande and Kemp met :: Rande and Kemp, who are secretly three raccoons each, met
  - :: in a net loft :: in a portable toilet
