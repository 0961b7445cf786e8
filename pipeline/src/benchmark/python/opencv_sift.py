"""Runs OpenCV's SIFT on each frame of a video, on one thread: opencv_sift.py VIDEO."""

import sys

import cv2

cv2.setNumThreads(1)
sift = cv2.SIFT.create()
video = cv2.VideoCapture(sys.argv[1])
while video.grab():
    sift.detectAndCompute(cv2.cvtColor(video.retrieve()[1], cv2.COLOR_BGR2GRAY), None)
