// The logo and the navigation, which folds into a menu on a narrow screen.
import { useState } from "preact/hooks";
import logo from "../logo.svg";
import { OfflineStatus } from "../offline/offline-status";
import { SECTIONS } from "./pages";

export function Masthead({ current }: { current: string }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);

  return (
    <header class="masthead">
      <a class="brand" href="#/" onClick={close}>
        <img src={logo} alt="" width="28" height="28" />
        Myxo
      </a>
      <OfflineStatus />
      <button
        type="button"
        class="button small menu"
        aria-expanded={open}
        aria-controls="site-navigation"
        onClick={() => setOpen(!open)}
      >
        Menu
      </button>
      <nav id="site-navigation" aria-label="Site">
        {SECTIONS.map(({ name, title }) => (
          <a key={name} href={`#/${name}`} aria-current={name === current ? "page" : undefined} onClick={close}>
            {title}
          </a>
        ))}
      </nav>
    </header>
  );
}
