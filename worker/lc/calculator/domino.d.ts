// The package declares its types under the name of the project that it was forked from.
declare module "@mixmark-io/domino" {
  const domino: { createDocument(html: string, force: boolean): Document };
  export default domino;
}
