guide: Grade the article as it stood at this revision, by your community's scale.
questions:
  - name: item_quality
    label: Which grade does the article earn?
    type: choice
    options:
      - {value: A, label: A, help: Among the best on the wiki., key: "1"}
      - {value: B, label: B, help: Thorough and well sourced., key: "2"}
      - {value: C, label: C, help: Useful despite clear gaps., key: "3"}
      - {value: D, label: D, help: A beginning., key: "4"}
      - {value: E, label: E, help: A few lines at most., key: "5"}
