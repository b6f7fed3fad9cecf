import { textOf } from "../form/document";
import { linkTo, useRoute } from "../shell/route";
import { Icon } from "../ui/Icon";
import { jobChanges, unsavedJobs } from "./useStoredJob";

/** Follows the user from page to page while a job has edits that could not be saved. */
export function UnsavedBanner() {
  jobChanges.use();
  const [page, open] = useRoute();
  const job = unsavedJobs().find((each) => each.failure && !(page === each.page && open === String(each.id)));
  if (!job) return null;
  return (
    <div class="live-banner bad" role="alert" aria-label="Not saved">
      <Icon name="warning" />
      <div class="grow">
        <strong>{textOf(job.document.title) || "A job"}</strong> has edits that are not saved.
      </div>
      <a class="button" href={linkTo(job.page, job.id)}>
        Open it
      </a>
    </div>
  );
}
