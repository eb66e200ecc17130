/** Bounds on the memory that large replies take, however many clients ask and however slowly. */
@NullMarked
package io.tablero.defaults.bulkhead;

import org.jspecify.annotations.NullMarked;
