title: Fell lantern moth
text: |
  {{Short description|Species of moth}}
  {{Speciesbox
  | name = Fell lantern moth
  | status = «EN¦VU¦status changed in the 2025 red list»
  | genus = Lanternella
  | species = keldica
  | authority = Osk, 1859
  }}
  The '''fell lantern moth''' («Lanternella Keldica¦''Lanternella keldica''¦binomial: italics, lower-case epithet») is a [[moth]] found only in the uplands of Keldmark. It was described by the [[entomologist]] Tavin Osk in 1859.<ref>Lise Amren, ''Moths of Keldmark'' (2003), p. 271.</ref>

  == Description ==
  [[File:Lanternella keldica male.jpg|thumb|Adult male]]
  The [[wingspan]] is about {{convert|42|mm|in}}. The forewings are «grey in colour¦grey¦ce», with a pale yellow spot which gives the moth «it's¦its¦its» name.<ref>Amren (2003), p. 272.</ref>«¦ Females have shortened wings and rarely fly.<ref>Amren (2003), p. 273.</ref>¦describe the female» Males have feathered «antennas¦antennae¦usual plural for insects».

  == Life cycle ==
  Adults fly from late June until August, and do not feed. The «cute little ¦¦»[[caterpillar]]s eat [[heather]] and [[bilberry]], and spend two winters under stones before they [[pupate]].<ref>{{cite journal |title=Overwintering in ''Lanternella'' |journal=Keldish Naturalist |volume=61 |year=2010}}</ref>«¦ They can survive being frozen for several weeks.<ref>{{cite journal |title=Cold tolerance of upland larvae |journal=Northern Entomology |year=2018}}</ref>¦add 2018 study»

  == Conservation ==
  Numbers fell by half during 1970–2000 because of [[overgrazing]].« Something must be done before it is too late.¦¦editorialising» The species is known from «11¦eleven¦spell out small number» sites.«¦ Three of them were fenced against sheep in 2016, and counts there have since doubled.<ref>{{cite web |title=Lantern moth recovery |url=https://wildlife.example/lantern}}</ref>¦recovery project»

  == References ==
  {{Reflist}}

  [[Category:Moths described in 1859]]
  [[Category:Endemic fauna of Keldmark]]
  [[Category:Moths of Keldmark]]
mistakes: |
  sighting :: do not feed. :: @ I think I saw one in my bathroom last night but it might have been a different kind.
  - :: do not feed. :: @ (How do they stay alive then? This should be explained)
  spelling :: The forewings :: The four wings
  added info :: It was described :: Moths are a type of insect that are like butterflies but come out at night time. @
vandalism: |
  - :: do not feed :: feed on human souls
  - :: Males have feathered :: LAMP. GIVE LAMP. Males have feathered
  copyedit :: two winters :: ninety winters
  expanded :: under stones :: under stones, where they run a small but profitable casino,
  - :: Tavin Osk :: Captain Underarm
  - :: pale yellow spot :: big gross zit
