export const largestPage = 200;

/** The pages of a list, in order, for as long as they are wanted. */
export async function* pagesOf<Page extends { nextPageToken: string }>(
  fetchPage: (pageToken: string) => Promise<Page | undefined>,
  most = Infinity,
): AsyncIterable<Page> {
  for (let pages = 0, pageToken = ""; pages < most; ++pages) {
    const page = await fetchPage(pageToken);
    if (!page) return;
    yield page;
    pageToken = page.nextPageToken;
    if (!pageToken) return;
  }
}
