package dev.downstage.core.catalog;

import java.util.List;

/**
 * How rows are spread over the subfolders of a folder.
 *
 * @param keys the last columns that are written, which name the subfolders and are in no file
 * @param stem of the new files' names, which sorts after those of earlier runs
 * @param keepsFiles whether the files that are there stay
 */
public record Partitioning(List<String> keys, String stem, String extension, boolean keepsFiles) {}
