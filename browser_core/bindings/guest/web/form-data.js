/** `read(form, submitter)` gives a form's entry list as [name, string | File] pairs. */
export const formEntries = { read: /** @type {((form: any, submitter: any) => [string, any][]) | null} */ (null) };
