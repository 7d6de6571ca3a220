questions:
  - name: choose-guideline
    label: What kind of subject is the draft about?
    type: choice
    options:
      - {value: person, label: A person, key: "1"}
      - {value: event, label: An event, key: "2"}
      - {value: film, label: A film, key: "3"}
      - {value: book, label: A book, key: "4"}
      - {value: music, label: A musician or a recording, key: "5"}
      - {value: org, label: A business or another body, key: "6"}
      - {value: web, label: A website or an online work, key: "7"}
      - {value: other, label: Something else, key: "8"}
  - {name: notes, label: Remarks, type: text, key: "n"}
  - name: is-notable
    label: Does it merit an article?
    help: Go by the wiki's notability rules for that kind of subject, however the draft is written.
    keys: qwe
