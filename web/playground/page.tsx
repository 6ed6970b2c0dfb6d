// The playground, at `#/playground`.
export { Playground as default } from "./playground";
