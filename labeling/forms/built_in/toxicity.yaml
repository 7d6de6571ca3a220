questions:
  - name: detox
    label: How does this message treat other people?
    type: choice
    options:
      - {value: very-toxic, label: Abusive, help: It would drive someone away., key: "1"}
      - {value: toxic, label: Unkind, help: It sours the discussion., key: "2"}
      # Existing labels spell the middle of the scale this way.
      - {value: natural, label: Neutral, key: "3"}
      - {value: healthy, label: Courteous, help: It keeps the discussion pleasant., key: "4"}
      - {value: very-healthy, label: Generous, help: It goes out of its way for others., key: "5"}
