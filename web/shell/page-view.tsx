// Downloads one page and shows it, or shows why it can't. Give it a `key`, so that each page starts afresh.
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { NotFound } from "../components/not-found";
import { setTitle } from "../components/use-title";
import { PageFailure } from "./page-failure";
import { loaderOf, SECTIONS, type Page } from "./pages";
import type { Route } from "./route";

interface Props extends Route {
  /** Called once the page, or its failure, is in the document. */
  onShown: () => void;
}

export function PageView({ name, path, onShown }: Props) {
  const [loaded, setLoaded] = useState<{ Page: Page } | { error: unknown }>();
  useErrorBoundary((error: unknown) => {
    reportError(error);
    setLoaded({ error });
  });

  useLayoutEffect(() => {
    document.body.dataset.page = name;
    setTitle(SECTIONS.find((section) => section.name === name)?.title);
    (loaderOf(name)?.() ?? Promise.resolve(NotFound)).then(
      (Page) => setLoaded({ Page }),
      (error: unknown) => setLoaded({ error }),
    );
  }, [name]);

  useLayoutEffect(() => {
    if (loaded) onShown();
  }, [loaded]);

  if (!loaded) return <p class="loading">Loading…</p>;
  return "Page" in loaded ? <loaded.Page path={path} /> : <PageFailure error={loaded.error} />;
}
