// The models that we suggest for a browser. The first is the default.

export interface CatalogueEntry {
  /** The id that the model has once it is installed. */
  id: string;
  displayName: string;
  description: string;
  url: string;
  /** To one decimal place of a gigabyte. */
  approximateBytes: number;
}

export const CATALOGUE: readonly CatalogueEntry[] = [
  {
    id: "qwen2.5-coder-1.5b-instruct-q4_k_m",
    displayName: "Qwen2.5 Coder 1.5B",
    description: "The one to start with.",
    url: "https://huggingface.co/Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF/resolve/main/qwen2.5-coder-1.5b-instruct-q4_k_m.gguf",
    approximateBytes: 1.1e9,
  },
  {
    id: "qwen2.5-coder-0.5b-instruct-q4_k_m",
    displayName: "Qwen2.5 Coder 0.5B",
    description: "Faster and less able, for a device with little memory.",
    url: "https://huggingface.co/Qwen/Qwen2.5-Coder-0.5B-Instruct-GGUF/resolve/main/qwen2.5-coder-0.5b-instruct-q4_k_m.gguf",
    approximateBytes: 0.5e9,
  },
];
