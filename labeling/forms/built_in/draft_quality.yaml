questions:
  - name: firstpass
    label: Must this new page go at once?
    help: Look only for grounds for speedy deletion. A weak draft may stay.
    type: choice
    options:
      - {value: OK, label: It can stay, key: "1"}
      - {value: spam, label: Advertising, help: It exists to promote something., key: "2"}
      - {value: vandalism, label: Hoax or nonsense, help: It was made to do harm or as a prank., key: "3"}
      - {value: attack, label: Attack page, help: It insults or threatens its subject., key: "4"}
  - {name: interesting, label: Worth talking over, type: checkbox, key: i}
