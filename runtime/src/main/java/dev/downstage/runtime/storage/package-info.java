/** The places in which files are kept: this machine's disks, and S3. */
@NullMarked
package dev.downstage.runtime.storage;

import org.jspecify.annotations.NullMarked;
