"""The Digits tab: choosing the task, drawing a digit, and features against raw pixels."""
