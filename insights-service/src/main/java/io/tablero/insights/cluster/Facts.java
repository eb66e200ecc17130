package io.tablero.insights.cluster;

import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;

/** What queries need to know of a record. They are packed into blocks, which are quick to scan. */
public interface Facts {

  /** See {@link RecordIds}. */
  long id();

  /** A block keeps whole seconds, which tell the date in any zone. */
  Instant capturedAt();

  /** NaN, like the longitude, for a record without a position. */
  double lat();

  double lon();

  /** Whether they are too large to share a block with a thousand others. */
  default boolean isLarge() {
    return false;
  }

  void writeTo(DataOutput out) throws IOException;
}
