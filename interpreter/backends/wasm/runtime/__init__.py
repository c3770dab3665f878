"""In the subset: what the translated rules call. Most modules follow their namesakes in `interpreter/runtime/`."""
