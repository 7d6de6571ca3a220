questions:
  - name: academic
    label: A scholarly subject?
    help: Something that is researched or taught at universities.
    keys: qwe
  - name: pop_culture
    label: Popular culture?
    help: Entertainment, sport, celebrities and the like. A subject can be both.
    keys: iop
  - {name: notes, label: "Anything that made this hard to decide", type: text, multiline: true, key: "n"}
