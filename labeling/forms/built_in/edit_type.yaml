questions:
  - name: semantic_labels
    label: What was the editor trying to do?
    help: Pick every aim that fits.
    type: multiple
    options:
      - {value: copyediting, label: Polish the language, help: Typos and awkward sentences., key: c}
      - {value: clarification, label: Make it clearer, help: The same facts are easier to grasp., key: l}
      - {value: simplification, label: Trim it, help: Less detail or plainer treatment., key: t}
      - {value: pov, label: Make it neutral, help: Slant is taken out or views are balanced., key: p}
      - {value: refactoring, label: Rearrange it, help: The same content in another order., key: g}
      - {value: factupdate, label: Bring it up to date, help: A figure or a state of affairs has changed., key: u}
      - {value: elaboration, label: Say more, help: The page tells something that it did not., key: e}
      - {value: verifiability, label: Source it, help: Readers can check a claim more easily., key: f}
      - {value: disambiguation, label: Aim a link, help: An ambiguous link now reaches the page meant., key: d}
      - {value: wikify, label: Format it, help: Links and markup follow the house style., key: w}
      - {value: vandalism, label: Do harm, help: The page is made worse on purpose., key: v}
      - {value: countervandalism, label: Undo harm, help: A vandal's work is taken back., key: z}
      - {value: process, label: Keep house, help: Maintenance banners go up or come down., key: k}
      - {value: other, label: Something else, help: Say what under Remarks., key: o}
  - {name: information-added, label: Facts were added, type: checkbox, key: a}
  - {name: information-modified, label: Facts were changed, type: checkbox, key: m}
  - {name: information-removed, label: Facts were taken out, type: checkbox, key: r}
  - {name: notes, label: Remarks, type: text, multiline: true, key: "n"}
