// A host with a secret, for the tests of labels. Only `post` is public.
import { NotPerformed } from "myxo-wasm";

export const NEEDS = "needs read, read_slowly, fetch, broken, mail, probe, pay, post\n";

const later = (value) => new Promise((resolve) => setTimeout(resolve, 1, value));

export function hostWith(secret) {
  const seen = { posted: [], mailed: [], woven: [] };
  const [labels, accepts] = [["private"], ["private"]];
  const natives = {
    read: { labels, call: () => secret },
    read_slowly: { labels, call: () => later(secret) },
    fetch: { labels, sealed: true, call: () => secret },
    broken: { labels, sealed: true, call: () => Promise.reject(new Error(`no file ${secret}`)) },
    mail: { accepts, call: (args) => (seen.mailed.push(args), args[0]) },
    probe: {
      accepts,
      parameters: [{ type: ["string", "number"], maxLength: 5 }, {}],
      call([value, guess]) {
        if (value === guess) throw new NotPerformed(`it is ${value}`);
        return value;
      },
    },
    pay: { accepts, total: 100, call: () => "paid" },
    post: (args) => void seen.posted.push(args),
  };
  const moduleLoader = (path) => {
    seen.woven.push(path);
    return { key: path, source: "needs post\nagent send(x) { post(x) }\nexpose send" };
  };
  return { seen, options: { natives, moduleLoader } };
}
