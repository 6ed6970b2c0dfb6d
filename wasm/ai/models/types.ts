// What a model is to whoever asks it for text. These types are public, so only ever add to them.

export interface ModelInfo {
  id: string;
  displayName: string;
  providerId: string;
  /** 0 if it is not known. */
  sizeBytes: number;
}

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface GenerateRequest {
  messages: Message[];
  /** GBNF. Give this or `jsonSchema`, not both. */
  grammar?: string;
  jsonSchema?: Record<string, unknown>;
  maxTokens: number;
  temperature: number;
  /** 1 for none. The default is 1.05. */
  repeatPenalty?: number;
  seed?: number;
  signal: AbortSignal;
  /** Receives each new piece of the reply. */
  onText?: (text: string) => void;
  /** Hears how far the model has read the prompt, if its runtime says. */
  onReading?: (progress: ReadingProgress) => void;
}

/** In tokens. `read` includes `cached`, which took no time. */
export interface ReadingProgress {
  total: number;
  cached: number;
  read: number;
  /** The time so far. */
  ms: number;
}

export interface Generation {
  text: string;
  /** The reply was stopped by `maxTokens` or by the end of the context. */
  truncated: boolean;
  /** The model also spent tokens on reasoning, which is not in `text`. */
  reasoned?: boolean;
  usage: { promptTokens: number; completionTokens: number };
}

export interface Model {
  /** In tokens. */
  readonly contextSize: number;
  readonly supportsGrammar: boolean;
  /** Whether it is known to have under about 3 billion parameters, and so does best with a short prompt. */
  readonly isSmall?: boolean;
  generate(request: GenerateRequest): Promise<Generation>;
  dispose(): void | Promise<void>;
}

export interface Models {
  list(): Promise<ModelInfo[]>;
  /** `onProgress` receives a fraction from 0 to 1. */
  load(id: string, options: { signal?: AbortSignal; onProgress?: (fraction: number) => void }): Promise<Model>;
}
