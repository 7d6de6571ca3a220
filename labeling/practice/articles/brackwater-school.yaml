title: Brackwater Grammar School
text: |
  {{Short description|Secondary school in Keldmark}}
  {{Infobox school
  | name = Brackwater Grammar School
  | motto = By patience
  | established = 1786
  | head = «Piet Aldersen¦Runa Eskel¦new head since January»
  | enrolment = «870¦912¦latest roll»
  | colours = Green and grey
  }}
  '''Brackwater Grammar School''' is a «highly prestigious ¦¦rm boosterism»state [[secondary school]] in [[Brackwater]], Keldmark. It teaches pupils between the ages of 11 and 18.<ref>{{cite web |title=School register |url=https://education.example/brackwater |publisher=Ministry of Education}}</ref>

  == History ==
  The school was founded by a [[wool]] merchant for twelve poor boys.<ref>Hanne Brill, ''By Patience'' (1986), p. 3.</ref>«¦ Girls were first admitted in 1921.<ref>Brill (1986), p. 95.</ref>¦coeducation» It moved to «it's¦its¦apostrophe» present site after a flood, and the main hall was built in 1927–1929.

  == Buildings and grounds ==
  [[File:Brackwater Grammar hall.jpg|thumb|The main hall]]
  «Our¦The¦third person» grounds cover {{convert|9|ha|acre}} and include an [[observatory]] with a brass [[telescope]].<ref>Brill (1986), p. 130.</ref> A science block «will open next year¦opened in 2025¦update».«¦ The library was listed as a historic building in 1998.<ref>''Register of Protected Buildings'', entry 5531.</ref>¦listing»

  == School life ==
  Pupils are divided into four houses, which compete in [[rowing]] and [[chess]]. The canteen serves produce from the school garden.« Lunch is at 12:40 and period five starts at 1:30.¦¦trivia»«¦ The orchestra won the national schools prize in 2023.<ref>{{cite news |title=Top note for Grammar |work=Brackwater Echo |date=20 November 2023}}</ref>¦» Former pupils include the «footballer Dano Merrik¦footballer [[Dano Merrik]]¦he has an article».

  == References ==
  {{Reflist}}

  [[Category:Educational institutions established in 1786]]
  [[Category:Brackwater]]
  [[Category:Schools in Keldmark]]
mistakes: |
  notice for parents :: 11 and 18. :: @ Please note the school will be closed on Monday for staff training.
  - :: school garden. :: @ The teachers are all very kind and helpful, especially in the art department.
  reunion :: twelve poor boys. :: @ If anyone from the class of 1984 sees this please get in touch, we are planning a reunion.
  grammar :: Pupils are divided :: Pupil's are divided
vandalism: |
  - :: By patience :: Abandon all hope
  - :: It teaches pupils :: It imprisons pupils
  true :: produce from the school garden :: rats and wet cardboard
  alumni :: Former pupils include :: @ Jonno from 9C (absolute legend, future president) and
  - :: four houses :: four houses (Nerds, Snitches, Goblins and Keith)
  - :: 11 and 18 :: 11 and 98
