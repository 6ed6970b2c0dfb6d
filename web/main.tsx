// Starts the site: the masthead, and the playground under it.
import { render } from "preact";
import { shouldReloadToIsolate } from "./isolation";
import logo from "./logo.svg";
import { Playground } from "./playground/playground";
import "./styles/site.css";

function Site() {
  return (
    <>
      <header class="masthead">
        <img src={logo} alt="" width="30" height="30" />
        <h1>
          Myxo <span>playground</span>
        </h1>
        <p>A script can do only what it declares and its host allows. It all runs in your browser.</p>
      </header>
      <Playground />
    </>
  );
}

const root = document.getElementById("site");
if (!root) throw new Error("index.html has no element with the id `site`");
if (await shouldReloadToIsolate()) location.reload();
else render(<Site />, root);
