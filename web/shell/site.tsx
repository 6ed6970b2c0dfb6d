// The frame around every page: the skip link, the masthead, and the page that the address names.
import { useRef } from "preact/hooks";
import { arriveAt } from "../components/arrival";
import { moveFocusTo, pageHeading } from "../components/focus";
import { Masthead } from "./masthead";
import { PageView } from "./page-view";
import { useRoute } from "./route";

export function Site() {
  const route = useRoute();
  const firstRoute = useRef(route);

  function onShown(): void {
    // A document that has just loaded is read from its top, and a page may have placed the focus itself.
    if (route !== firstRoute.current && !document.activeElement?.closest("main")) arriveAt(pageHeading());
  }

  return (
    <>
      {/* A button, because a link to a fragment would change the route. */}
      <button type="button" class="button skip" onClick={() => moveFocusTo(pageHeading())}>
        Skip to content
      </button>
      <Masthead current={route.name} />
      <PageView key={route.name} {...route} onShown={onShown} />
    </>
  );
}
