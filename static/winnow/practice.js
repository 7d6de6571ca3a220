import { bindKeys } from "./keys.js";

bindKeys({ help: document.getElementById("help"), save: document.getElementById("save") });
