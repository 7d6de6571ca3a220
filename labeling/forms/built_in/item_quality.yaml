guide: |-
  Grade the Wikidata item on what it states, how that is sourced, and the languages that it serves.
  The community's scale is at https://www.wikidata.org/wiki/Wikidata:Item_quality
questions:
  - name: item_quality
    label: Which grade does the item earn?
    type: choice
    options:
      - {value: A, label: A, help: "Nothing to add: fully described, sourced, named and pictured.", key: "1"}
      - {value: B, label: B, help: Only minor facts or names are wanting., key: "2"}
      - {value: C, label: C, help: The core facts are mostly there and partly sourced., key: "3"}
      - {value: D, label: D, help: A few facts with little to back or name them., key: "4"}
      - {value: E, label: E, help: Next to empty., key: "5"}
