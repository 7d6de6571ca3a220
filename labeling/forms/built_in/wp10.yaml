guide: |-
  Grade the article as it stood at this revision.
  English Wikipedia's scale is at https://en.wikipedia.org/wiki/Wikipedia:Content_assessment
questions:
  - name: wp10
    label: Which class is the article in?
    type: choice
    options:
      - {value: FA, label: Featured, help: An expert would find nothing missing., key: "1"}
      - {value: GA, label: Good, help: Sound and sourced throughout., key: "2"}
      - {value: B, label: B, help: Most readers will find what they came for., key: "3"}
      - {value: C, label: C, help: Plenty of content with plain gaps or faults., key: "4"}
      - {value: Start, label: Start, help: An outline with few sources., key: "5"}
      - {value: Stub, label: Stub, help: Hardly more than a definition., key: "6"}
