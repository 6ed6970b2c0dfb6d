// The scripts in the playground's menu. It opens on the first.
import countdown from "../../examples/myxo/countdown.myx?raw";
import endlessLoop from "../../examples/myxo/endless-loop.myx?raw";
import fibers from "../../examples/myxo/fibers.myx?raw";
import livingMesh from "../../examples/myxo/living-mesh.myx?raw";
import overreach from "../../examples/myxo/overreach.myx?raw";
import pipelines from "../../examples/myxo/pipelines.myx?raw";
import routing from "../../examples/myxo/routing.myx?raw";
import scheduling from "../../examples/myxo/scheduling.myx?raw";
import spendingCap from "../../examples/myxo/spending-cap.myx?raw";
import tasks from "../../examples/myxo/tasks.myx?raw";
import typo from "../../examples/myxo/typo.myx?raw";

export const EXAMPLES = [
  { id: "spending-cap", title: "A spending cap", source: spendingCap },
  { id: "overreach", title: "Testing the fence", source: overreach },
  { id: "pipelines", title: "Patterns and pipes", source: pipelines },
  { id: "living-mesh", title: "The living mesh", source: livingMesh },
  { id: "countdown", title: "A slow capability", source: countdown },
  { id: "tasks", title: "Tasks side by side", source: tasks },
  { id: "routing", title: "Routing around failure", source: routing },
  { id: "scheduling", title: "Sharing out a batch", source: scheduling },
  { id: "fibers", title: "Fibers and channels", source: fibers },
  { id: "typo", title: "An error to fix", source: typo },
  { id: "endless-loop", title: "An endless loop", source: endlessLoop },
] as const;

export type Example = (typeof EXAMPLES)[number];
