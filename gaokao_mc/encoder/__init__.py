"""mDeBERTa on ONNX Runtime: its tokens, its weights joined with ours, and the graph that runs them."""
