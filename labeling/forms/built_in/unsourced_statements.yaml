questions:
  - name: citation_needed
    label: Does the highlighted sentence need a source?
    type: choice
    options:
      - {value: true, label: It does, key: q}
      - {value: false, label: It does not, key: w}
      - {value: none, label: Hard to say, key: e}
  - name: notes-true
    label: If it does, why?
    type: choice
    default: true-empty
    options:
      - {value: true-empty, label: No reason given, key: "0"}
      - {value: true-1, label: It repeats someone's words, key: "1"}
      - {value: true-2, label: It gives figures, key: "2"}
      - {value: true-3, label: Readers may doubt or dispute it, key: "3"}
      - {value: true-4, label: It reports what someone thinks, key: "4"}
      - {value: true-5, label: It gives personal details, key: "5"}
      - {value: true-6, label: It takes an expert to confirm, key: "6"}
      - {value: true-7, label: It tells a little-known fact or piece of history, key: "7"}
      - {value: true-8, label: Another reason, key: "8"}
  - name: notes-false
    label: If it does not, why not?
    type: choice
    default: false-empty
    options:
      - {value: false-empty, label: No reason given, key: g}
      - {value: false-1, label: It introduces what the body of the page sources, key: h}
      - {value: false-2, label: It retells the story that the page is about, key: j}
      - {value: false-3, label: Another footnote on the page covers it, key: k}
      - {value: false-4, label: Another reason, key: l}
  - {name: notes, label: Your other reason or remarks, type: text, key: "n"}
