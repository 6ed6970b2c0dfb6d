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
    id: "SmolLM2-1.7B-Instruct-Q4_0",
    displayName: "SmolLM2 1.7B",
    description: "The one to start with. It passes 20 of the Scoreboard's 30 held-out tasks.",
    url: "https://huggingface.co/bartowski/SmolLM2-1.7B-Instruct-GGUF/resolve/main/SmolLM2-1.7B-Instruct-Q4_0.gguf",
    approximateBytes: 1.0e9,
  },
  {
    id: "smollm2-360m-instruct-q8_0",
    displayName: "SmolLM2 360M",
    description: "Five times as fast, for the simplest tasks. It passes 7 of the 30.",
    url: "https://huggingface.co/HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/resolve/main/smollm2-360m-instruct-q8_0.gguf",
    approximateBytes: 0.4e9,
  },
  {
    id: "qwen2.5-coder-1.5b-instruct-q4_k_m",
    displayName: "Qwen2.5 Coder 1.5B",
    description: "Trained on code. We have not scored it; the Scoreboard can.",
    url: "https://huggingface.co/Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF/resolve/main/qwen2.5-coder-1.5b-instruct-q4_k_m.gguf",
    approximateBytes: 1.1e9,
  },
];
