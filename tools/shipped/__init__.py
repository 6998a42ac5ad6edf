"""What `tools.train_shipped` feeds the shipped models, and how it makes the small one."""
