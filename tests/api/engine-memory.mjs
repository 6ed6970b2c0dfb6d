// Lets a test see what the package keeps to itself: the memory of each WebAssembly instance that it starts.

/** Gives a list that each new instance's memory joins. */
export function watchMemories() {
  const memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    memories.push(Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory));
    return instance;
  };
  return memories;
}
