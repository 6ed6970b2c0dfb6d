// Starts the site.
import { render } from "preact";
import { shouldReloadToIsolate } from "./offline/isolation";
import { ignoreRepeatedPresses } from "./shell/single-presses";
import { Site } from "./shell/site";
import "./styles/site.css";
import "./styles/components.css";
import "./styles/shell.css";

const root = document.getElementById("site");
if (!root) throw new Error("index.html has no element with the id `site`");
ignoreRepeatedPresses();
if (await shouldReloadToIsolate()) location.reload();
else render(<Site />, root);
