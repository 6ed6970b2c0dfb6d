// A worker of either platform, and how to listen to a browser's.

export interface StartedWorker<Message = unknown> {
  post(message: Message): void;
  terminate(): void;
}

export interface WorkerListener<Message> {
  onMessage(message: Message): void;
  /** May come more than once, or after `terminate`. */
  onDeath(reason: string): void;
}

export function listenTo(worker: Worker, listener: WorkerListener<unknown>): StartedWorker {
  worker.onmessage = ({ data }) => listener.onMessage(data);
  worker.onerror = (event: Event) => {
    event.preventDefault();
    // A worker whose file can't be fetched raises a plain Event, with no message.
    listener.onDeath(event instanceof ErrorEvent ? event.message : "its file could not be loaded");
  };
  return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
}
