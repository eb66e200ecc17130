package io.tablero.insights.model;

import io.tablero.insights.cluster.Facts;
import io.tablero.insights.cluster.RecordChange;
import io.tablero.storage.CodeRange;
import io.tablero.storage.Workspaces;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Where the truth about one kind of record lives: each workspace's rows by code, and its feed. */
public interface RecordSource<F extends Facts> {

  /**
   * A stretch of the feed.
   *
   * @param last the position of its last entry
   * @param deletions known from the entries alone
   * @param changes all of them, the deletions too. Getting them can take further requests
   * @param ranges codes that must be read again
   */
  record Batch<F extends Facts>(
      long last,
      List<RecordChange<F>> deletions,
      Supplier<List<RecordChange<F>>> changes,
      List<CodeRange> ranges) {}

  /** The start of a range, or all of it, as it is stored now. */
  record Read<F extends Facts>(CodeRange covered, List<RecordChange<F>> found) {}

  /** Those in which the source has stored something. It needs no current workspace. */
  List<Workspaces.Entry> workspaces();

  /** The last position of each of the feed's shards. */
  long[] heads();

  /**
   * Some entries that follow a position, which lies before the head.
   *
   * @throws io.tablero.storage.feed.FeedTrimmedException if the next ones are gone
   */
  Batch<F> after(int shard, long position);

  /** Every code that was ever issued, newest lane first. */
  List<CodeRange> issued();

  /** The range lies within one span. */
  Read<F> read(CodeRange range);

  default void readAll(CodeRange span, Consumer<Read<F>> reader) {
    for (int done = 0; done < span.size(); ) {
      Read<F> read = read(new CodeRange(span.get(done), span.last()));
      reader.accept(read);
      done += read.covered().size();
    }
  }
}
