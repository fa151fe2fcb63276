"""Similarity that is learned: tuned metrics, the forest, the SVM and sentence embeddings."""
