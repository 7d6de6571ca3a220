# These rules run BACKWARDS: `find` matches the improved text and `put` is what stood there
# before. The summaries describe the improvement.
upkeep:
  - {find: '(?<=[a-z,] )\[\[([^]|:]+)\]\]', put: '\1', times: 5, summaries: ['link [[\1]]', wikilink, '', '', wl, added link]}
  - {find: '\n\[\[Category:([^]]+)\]\](?=\n\[\[Cat)', put: '', times: 2, summaries: ['added [[Category:\1]]', +cat, categorise, '']}
  - {find: '\A\{\{Short description\|(.+)\}\}\n', put: '', by: regular, summaries: ['Adding [[WP:Short description|short description]]: "\1"', short desc]}
  - {find: '^\| (?!name)(\w+) = .+\n', put: '', times: 3, summaries: ['infobox: \1', '+\1', fill in infobox, '']}
  - {find: '(?<=\.)<ref>[^<]+</ref>', put: '', times: 2, summaries: [add ref, cite, added a source, sourcing, '']}
  - {find: '(?<=\.)<ref>[^<]+</ref>', put: '{{Citation needed|date=January 2026}}', summaries: [found a source, replace cn with ref, cited]}
  - {find: '\.(<ref>[^<]+</ref>)', put: '\1.', by: TidyBot, summaries: ['Bot: move reference after punctuation']}
  - {find: '(?<= )(\d{4})–(\d{2,4})(?=[ ,.)])', put: '\1-\2', summaries: ['en dash per [[MOS:RANGE]]', dashes]}
  - {find: '\{\{convert\|([\d.]+)\|(\w+)\|\w+\}\}', put: '\1 \2', summaries: [use convert template, add conversion, units]}
  - {find: '^== (\w+) ([a-z])(.*) ==$', put: '== \1 \2\3: ==', summaries: [tidy heading, 'no colon in headings']}
  - {find: '\n== See also ==\n(\*.*\n)+', put: '', summaries: [add see also, related article, '']}
  - {find: '^\[\[File:.*\n', put: '', summaries: [add image, photo from Commons, +pic]}
  - {find: '(?<= )(the|of|in|and) (?=[a-z]{4})', put: '\1 \1 ', summaries: ['duplicate "\1"', repeated word, '', typo]}
  - {find: '(?<=[a-z]{3}), (?=[a-z])', put: '$bad_comma', summaries: [punctuation, spacing, '']}
  - {find: '(?<=[a-z] )Keld(ish|mark)(?=[ .,])', put: 'keld\1', summaries: [caps, proper noun, '']}
misspellings:
  about: abuot
  across: accross
  after: afer
  against: againts
  became: becuame
  because: becuase
  before: befor
  began: begain
  between: beetween
  built: buillt
  century: centruy
  during: durring
  first: frist
  from: form
  known: knwon
  opened: openned
  received: recieved
  separate: seperate
  their: thier
  through: throught
  until: untill
  usually: usally
  where: wher
  which: wich
  with: wiht
# These run forwards: fair edits that someone else reverts as a matter of taste.
disputed:
  - {find: '^== References ==$', put: '== Notes and references ==', summaries: [clearer heading], objection: the usual heading is fine}
  - {find: '\{\{Reflist\}\}', put: '{{Reflist|30em}}', summaries: [columns], objection: too few refs to need columns}
  - {find: '^(?=\{\{Infobox)', put: '{{More citations needed|date=January 2026}}\n', summaries: [tag], objection: please tag the particular claims instead}
  - {find: '^(?=\{\{Infobox)', put: '{{Use dmy dates|date=January 2026}}\n', summaries: [date format], objection: hardly any full dates here}
  - {find: '(?<= )about(?= \d)', put: approximately, summaries: [wording, ''], objection: the shorter word does the job}
  - {find: '(?<=\{\{Reflist\}\}\n)', put: '\n{{Keldmark topics}}\n', summaries: [navbox], objection: this page is not in that navbox}
  - {find: '(?<=^== References ==\n)', put: '{{Portal|Keldmark}}\n', summaries: [portal link], objection: portal is not maintained}
