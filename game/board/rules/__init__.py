"""The rules of a board fight, as functions over records. They run compiled or interpreted."""
