// One source file as it is being edited. Edits are saved as they are made, but never over a change made elsewhere.
import { computed, effect, signal } from "@preact/signals";
import type { SharedProject } from "myxo-wasm/lc";
import { messageOf } from "../../wasm/base/errors";
import { checkSize, MAX_FILE_BYTES } from "../../wasm/lc/language/files";
import { warnBeforeLeaving } from "../components/warn-before-leaving";

const BOM = "\uFEFF";

/** An editor has one kind of line end, and no use for a byte-order mark. */
export const forEditor = (stored = ""): string => stored.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

function inStyleOf(stored = "", text: string): string {
  return (stored.startsWith(BOM) ? BOM : "") + (stored.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

export class FileDraft {
  readonly path: string;
  readonly text = signal("");
  /** False until it has been read, since an edit would then replace what the user has not seen. */
  readonly isEditable = signal(false);
  /** Why it could not be read or saved. */
  readonly problem = signal<string>();
  /** It has changed both here and elsewhere, and the user must choose. */
  readonly hasConflict = signal(false);
  readonly #project: SharedProject;
  /** The file as it was last read or written. Undefined if there was none. */
  readonly #stored = signal<string>();
  readonly isUnsaved = computed(() => this.text.value !== forEditor(this.#stored.value));
  /** In the project, or at least in the editor. */
  readonly exists = computed(() => this.#stored.value !== undefined || this.isUnsaved.value);

  constructor(project: SharedProject, path: string) {
    this.#project = project;
    this.path = path;
    effect(() => (this.isUnsaved.value ? warnBeforeLeaving() : undefined));
  }

  edit(text: string): void {
    this.text.value = text;
    void this.sync();
  }

  /** Saves an edit, or else takes in what the project has now. `keep` settles a conflict. Never rejects. */
  async sync(keep?: "mine" | "theirs"): Promise<void> {
    try {
      await this.#project.exclusively(() => this.#reconcile(keep));
      this.problem.value = undefined;
    } catch (thrown) {
      this.problem.value = `${this.isUnsaved.value ? "Not saved" : "Can't be read"}: ${messageOf(thrown)}`;
    }
  }

  async #reconcile(keep?: "mine" | "theirs"): Promise<void> {
    const found = await this.#project.read(this.path, MAX_FILE_BYTES);
    this.isEditable.value = true;
    const hasEdits = this.isUnsaved.value && this.text.value !== forEditor(found) && keep !== "theirs";
    this.hasConflict.value = hasEdits && found !== this.#stored.value && keep !== "mine";
    if (this.hasConflict.value) return;
    if (hasEdits) {
      const edited = inStyleOf(found, this.text.value);
      checkSize(this.path, new Blob([edited]).size, MAX_FILE_BYTES);
      await this.#project.write(this.path, edited);
      this.#stored.value = edited;
    } else {
      this.#stored.value = found;
      this.text.value = forEditor(found);
    }
  }
}
