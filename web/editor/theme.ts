// Dresses CodeMirror in the site's colours, which styles/site.css sets for light and dark.
import { EditorView } from "@codemirror/view";
import "./tokens.css";

export const editorTheme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  // The gutter would cover the editor's own outline.
  "&.cm-focused::after": {
    content: '""',
    position: "absolute",
    inset: "0",
    border: "2px solid var(--focus)",
    borderRadius: "inherit",
    pointerEvents: "none",
  },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.75rem 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 1rem" },
  ".cm-gutters + .cm-content .cm-line": { paddingLeft: "0.625rem" },
  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.25em 0 0" },
  ".cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--ink)", fontWeight: "bold" },
  ".cm-gutter-lint": { width: "1.2em" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.45em 0.25em" },
  ".cm-lint-marker": { width: "0.7em", height: "0.7em" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--line)" },
  ".cm-specialChar": { color: "var(--bad)" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    backgroundColor: "var(--bad-wash)",
    textDecoration: "underline wavy var(--bad)",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "0.25em",
  },
  ".cm-lintRange-warning": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--warn)",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "0.25em",
  },
  ".cm-panels": { borderColor: "var(--line)", backgroundColor: "var(--surface)", color: "var(--ink)" },
  ".cm-tooltip": {
    maxWidth: "min(36rem, 90vw)",
    border: "1px solid var(--edge)",
    borderRadius: "0.375rem",
    backgroundColor: "var(--surface)",
    boxShadow: "0 4px 12px rgb(0 0 0 / 0.15)",
    overflowWrap: "anywhere",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "100%", borderRadius: "inherit", fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.25em 0.625em" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { backgroundColor: "var(--accent)", color: "var(--on-accent)" },
  ".cm-completionMatchedText": { fontWeight: "bold", textDecoration: "none" },
  ".cm-completionDetail": { float: "right", marginLeft: "1.5em", fontSize: "0.85em", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
  // With no room beside the list, CodeMirror would put it over the other choices.
  ".cm-tooltip.cm-completionInfo-left-narrow, .cm-tooltip.cm-completionInfo-right-narrow": {
    inset: "calc(100% + 0.25rem) 0 auto !important",
    width: "auto",
    maxWidth: "none !important",
  },
  ".cm-description": { display: "grid", gap: "0.375rem", padding: "0.5rem 0.625rem" },
  ".cm-description pre": { whiteSpace: "pre-wrap" },
  ".cm-tooltip code": { fontSize: "0.95em" },
  ".cm-aside": { color: "var(--muted)" },
  ".cm-markedLine": { backgroundColor: "var(--warn-wash)", boxShadow: "inset 3px 0 var(--accent)" },
});
