// Adds up the time spent inside the sandbox, leaving out the host's work even when the two call each other.

export class Stopwatch {
  private total = 0;
  private since: number | undefined;

  get ms(): number {
    return this.total + (this.since === undefined ? 0 : performance.now() - this.since);
  }

  during<T>(state: "running" | "paused", action: () => T): T {
    const wasRunning = this.since !== undefined;
    this.switchTo(state === "running");
    try {
      return action();
    } finally {
      this.switchTo(wasRunning);
    }
  }

  private switchTo(isRunning: boolean): void {
    this.total = this.ms;
    this.since = isRunning ? performance.now() : undefined;
  }
}
