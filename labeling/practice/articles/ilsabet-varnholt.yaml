title: Ilsabet Varnholt
text: |
  {{Short description|Keldish composer (1871–1948)}}
  {{Infobox composer
  | name = Ilsabet Varnholt
  | birth_date = 4 March 1871
  | birth_place = [[Brackwater]]
  | death_date = 19 October 1948
  | occupation = Composer«¦, organist¦she was an organist too, see body»
  | notable_works = ''The Drowned Bell''
  }}
  '''Ilsabet Varnholt''' (4 March 1871 – 19 October 1948) was a Keldish [[composer]]« of unrivalled genius¦¦NPOV». She wrote four [[symphony|symphonies]], an opera and about 120 songs.<ref>Jon Essery, ''Varnholt: A Life'' (1998), p. 2.</ref>

  == Early life ==
  The daughter of a [[clockmaker]], she played the [[pipe organ]] from the age of nine. «Ilsabet¦Varnholt¦surname per MOS» studied at the Royal Conservatory in 1889–1893, where women were taught in separate classes.<ref>Essery (1998), pp. 24–30.</ref>«¦ She paid her fees by copying orchestral parts at night.<ref>Essery (1998), p. 33.</ref>¦detail from the biography»

  == Career ==
  [[File:Varnholt 1910.jpg|thumb|Varnholt in 1910]]
  Her First Symphony was «preformed¦performed¦» in 1901 and received poor reviews. Success came with the [[opera]] ''The Drowned Bell'', which ran for 86 nights.<ref>{{cite book |title=Opera in Keldmark |last=Tamm |first=Rikke |year=2005}}</ref>«¦ Its second act quotes a rowing song that she had heard on Skarn Island.<ref>Tamm (2005), p. 118.</ref>¦expand» She collected [[folk music]] every summer until her hearing failed. She «passed away¦died¦[[MOS:EUPHEMISM]]» at home, leaving a fifth symphony unfinished.

  == Legacy ==
  «Many people say she is the best composer ever. ¦¦remove unsourced opinion»Her portrait «appears¦appeared¦note was withdrawn» on the 50-crown [[banknote]].«¦ A lost string quartet was found in a school attic in 2022.<ref>{{cite news |title=Quartet in a hatbox |work=Keld Daily Post |date=12 February 2022}}</ref>¦rediscovered quartet»

  == References ==
  {{Reflist}}

  [[Category:1871 births]]
  [[Category:1948 deaths]]
  [[Category:Keldish composers]]
mistakes: |
  - :: about 120 songs. :: @ Her music is so beautiful and deserves to be much more famous.
  for my project :: age of nine. :: @ Did she have any brothers or sisters? I need to know by Friday thank you
  our concert :: unfinished. :: @ Our choir is singing her songs on 14 June, all welcome, tickets at [https://lisk-singers.example our website].
  i before e :: received poor :: recieved poor
vandalism: |
  - :: an opera and :: a rap album and
  correct date :: birth_date = 4 March 1871 :: birth_date = 4 March 1971
  - :: her hearing failed :: her head fell off
  sourced :: for 86 nights. :: @ She also invented the kazoo, the trampoline and Thursday.
  - :: Her First Symphony :: Her Worst Stinkphony
  ce :: poor reviews :: poor reviews because it was garbage just like her face
