import { guard } from "./answers.js";
import { bindKeys } from "./keys.js";

const [help, save, stage] = ["help", "save", "stage"].map((id) => document.getElementById(id));

guard(document);
bindKeys({ help, save, stage });
