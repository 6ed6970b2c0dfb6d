// Yields to a browser's event loop.

/** Lets input, messages and painting have their turn. A timer would be held back to 4 ms, or 1 s in a hidden tab. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
