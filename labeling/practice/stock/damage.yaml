# Damage that suits any article. `times` is how often a rule comes up against the others.
mistakes:
  - {find: '(?<=\.)</ref>', put: '</ref', summaries: [tidy ref, fixing the source]}
  - {find: '(?<=[a-z])\]\](?= [a-z])', put: ']', summaries: [fixing link, links]}
  - {find: '^\}\}\n', put: '', summaries: [tidied infobox, removed stray brackets]}
  - {find: '\{\{Reflist\}\}', put: '{{Refrence list}}', summaries: [trying to get my source to show]}
  - {find: '(?<=\.)\n(?=\n==)', put: '<ref></ref>\n', summaries: [adding a citation]}
  - {find: '(?<=[a-z]\. )[A-Z][a-z]* [a-z]+ [a-z]{2}', put: '', summaries: [fixed spacing, small grammar fix]}
  - {find: '(?<=\.)\n(?=\n==)', put: '\n[[File:C:/Users/home/Pictures/IMG_2041.jpg]]\n', summaries: [added my photo]}
  - {find: '(?<= )(was|is)(?= [a-z]+ed )', put: '\1 been', summaries: [grammar, correct tense]}
vandalism:
  - {find: '(?<=[a-z]\.)(?= [A-Z]|$)', put: ' $graffiti', times: 11, summaries: [$cover]}
  - {find: '(?<=[a-z] ==\n)', put: '$graffiti\n', times: 4, summaries: [$cover]}
  - {find: '(?<=[a-z]\.)(?= [A-Z]|$)', put: ' $shouting', times: 5, summaries: [$cover]}
  - {find: '(?<= [a-z]{3})(?=[a-z]* [a-z])', put: '$mash', times: 5}
  - {find: '(?<= the )[a-z]{5,}(?= of | in | was |\.)', put: '$silly', times: 6, summaries: [$cover]}
  - {find: '^(\| \w+ = ).+', put: '\1$silly', times: 4, summaries: [$cover]}
  - {find: '^== [^R].* ==$', put: '== $silly ==', times: 2}
  - {find: '^== (?!Ref|See).* ==\n(.+\n)+\n', put: '', times: 4, summaries: ['', '', boring, fixed typo, nobody cares]}
  - {find: '(?s)\A.+', put: '', times: 2}
  - {find: '(?s)\A.+', put: '$replacement', times: 3}
  - {find: '^(?=== References)', put: '== External links ==\n* $spam\n\n', times: 3, summaries: ['', useful resource, added source]}
  - {find: '(?<=\.)\n(?=\n==)', put: '\n$chant*400\n'}
