// The address's fragment, `#/NAME/PATH`, as component state. A fragment needs nothing of the host, under any sub-path.
import { useLayoutEffect, useState } from "preact/hooks";

export interface Route {
  /** The page's folder under web/. */
  name: string;
  /** What follows `#/NAME/`, not decoded. */
  path: string;
}

function currentRoute(): Route {
  const [name = "", ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  return { name: name || "landing", path: rest.join("/") };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
